"""The file formats that only shogi and minishogi use."""
