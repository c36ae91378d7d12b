"""The attributes of graphs and nodes that have a meaning to us."""

#: The graph attributes with which a file's reader names the node attribute that holds its ids, and
#: the one that marks features.
IDS_KEY = "multifocal_ids"
FEATURES_KEY = "multifocal_features"
#: The graph attributes that stand in for options: one names the edge attribute that holds each
#: link's layer, and one the node attribute that holds each state's physical node.
LAYER_KEY = "multifocal_layer"
PHYSICAL_KEY = "multifocal_physical"
#: What those two name in the graphs that we make.
LAYER, PHYSICAL = "layer", "physical"
#: The attributes for the ids that a state's node and layer have in a file. A pickle keeps them.
STATE_IDS = FILE_NODE_ID, FILE_LAYER_ID = "file_node_id", "file_layer_id"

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
