"""Code that runs outside banrye's own process, and so imports nothing from banrye.

`runtime`, `inprocess`, `python` and `protocol` run in the solution's interpreter, which may be PyPy 3.9 or Pyodide.
"""
