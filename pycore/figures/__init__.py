"""Geometry for the figures. The templates turn it into SVG."""
