"""The attributes of graphs and nodes that have a meaning to us."""

#: The graph attributes with which a file's reader names the node attribute that holds its ids, and
#: the one that marks features.
IDS_KEY = "multifocal_ids"
FEATURES_KEY = "multifocal_features"
#: The graph attributes that stand in for options: one names the edge attribute that holds each
#: link's layer, and one the node attribute that holds each state's physical node.
LAYER_KEY = "multifocal_layer"
PHYSICAL_KEY = "multifocal_physical"

#: The node attributes by which a result is drawn, in order of preference. A pickle keeps them.
DEGREE_ATTRIBUTES = (
    ("lon", "lat"),
    ("lng", "lat"),
    ("longitude", "latitude"),
    ("Longitude", "Latitude"),
)
POSITION_ATTRIBUTES = (("x", "y"), ("pos",), *DEGREE_ATTRIBUTES)
NAME_ATTRIBUTES = ("label", "name")
#: The edge attribute that holds the line along which a link is drawn. A pickle keeps it too.
GEOMETRY_ATTRIBUTE = "geometry"
#: The graph attribute that names the coordinate system, as in OSMnx. A pickle keeps it.
CRS_ATTRIBUTE = "crs"
