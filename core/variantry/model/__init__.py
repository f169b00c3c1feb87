"""Plain values: boards, pieces, moves, outcomes and FEN text."""
