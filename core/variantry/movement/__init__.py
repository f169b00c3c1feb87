"""How pieces move and attack, before any rule has objected."""
