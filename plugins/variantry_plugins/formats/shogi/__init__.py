"""The file formats that only the games of the shogi family use."""
