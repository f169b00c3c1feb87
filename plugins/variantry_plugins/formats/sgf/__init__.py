"""Smart Game Format, for Go, Hex, gomoku, Amazons and backgammon."""
