title: Beyond least squares
author: The lqlib developers
copyright: "2027"
only_build_toc_files: true
exclude_patterns: [_build, build, ".*", notebooks, tests, "**.ipynb_checkpoints"]
bibtex_bibfiles: [book/references.bib]

execute:
  # tools/extension.py runs the chapters, and hands each page to Sphinx as a finished notebook.
  execute_notebooks: "off"
  stderr_output: error

parse:
  # No linkify: a ticker such as AI.PA is not an address.
  myst_enable_extensions: [amsmath, colon_fence, deflist, dollarmath]

latex:
  use_jupyterbook_latex: false
  latex_engine: xelatex
  latex_documents: {targetname: book.tex}

sphinx:
  extra_extensions: [sphinx.ext.autodoc, sphinx.ext.napoleon, sphinx.ext.viewcode, sphinx-mathjax-offline]
  local_extensions: {tools.extension: ., tools.evidence: ., tools.layout: .}
  recursive_update: true
  config:
    autodoc_typehints: none
    bibtex_reference_style: round
    bibtex_default_style: plain
    html_context: {default_mode: auto}
    html_css_files: [book.css]
    html_js_files: [book.js]
    html_static_path: [book/_static]
    html_theme_options: {navbar_persistent: [], use_download_button: false}
    latex_domain_indices: false
    latex_elements:
      extraclassoptions: oneside
      fvset: \fvset{fontsize=\scriptsize}
      makeindex: ""
      printindex: ""
      tableofcontents: \renewcommand{\contentsname}{Contents}\sphinxtableofcontents
      preamble: |
        \usepackage{etoolbox}
        \AtBeginEnvironment{tabulary}{\footnotesize\setlength{\tabcolsep}{3.5pt}}
        \AtBeginEnvironment{longtable}{\footnotesize\setlength{\tabcolsep}{3.5pt}}
        % A column has room for a number, and a tall figure for its caption.
        \AtBeginDocument{\setlength{\tymin}{44pt}}
        \makeatletter\AtBeginDocument{\spx@image@maxheight=0.8\textheight}\makeatother
        % A name in a narrow column may break after a hyphen or an underscore.
        \def\sphinxhyphenininlineliteral{-\allowbreak}
        \apptocmd{\_}{\allowbreak}{}{}
        \makeatletter\def\@biblabel#1{}\makeatother
        % The bibliography's own page has already opened a chapter.
        \AtBeginEnvironment{sphinxthebibliography}{\def\chapter*#1{}\def\cleardoublepage{}\def\addcontentsline#1#2#3{}}
    napoleon_custom_sections: [[Attributes, params_style]]
    napoleon_use_param: false
    napoleon_use_rtype: false
    nb_code_prompt_hide: Hide the code
    nb_code_prompt_show: Show the code
    nb_custom_formats: {.md: [nbformat.reads, {as_version: 4}]}
    # Outputs come as MyST for the book, and as HTML for notebooks.
    nb_mime_priority_overrides: [[html, text/markdown, 5]]
    nb_merge_streams: true
    nb_render_markdown_format: myst
    nitpicky: true
    # Each function already has a heading, and every page would copy these entries for its sidebar.
    toc_object_entries: false
    use_multitoc_numbering: false
