"""The file formats that only xiangqi uses."""
