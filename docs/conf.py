"""Builds the manual as a site with search: sphinx-build -W docs build/manual"""

project = html_title = "variantry"
extensions = ["myst_parser"]
myst_heading_anchors = 3
smartquotes = False
highlight_language = "text"
html_theme = "furo"
html_show_copyright = False
html_copy_source = False
