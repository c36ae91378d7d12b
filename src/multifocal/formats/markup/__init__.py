"""GraphML, GML and GEXF."""
