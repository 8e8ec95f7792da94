"""From nested data, as in JSON, to a grid."""
