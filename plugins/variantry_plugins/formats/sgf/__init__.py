"""Smart Game Format, for Go and Hex."""
