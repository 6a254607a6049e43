"""The Python side of the site in web/. It runs under Pyodide, where there are no processes and no threads."""
