// PyScript's interpreter: the Pyodide that the loader began to start before PyScript arrived.
export const version = PYODIDE_VERSION;
export const loadPyodide = () => window.python;
