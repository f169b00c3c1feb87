"""Smart Game Format, for Go."""
