"""Source text -> syntax tree -> checked theorem -> symmetries -> matcher plan and templates.

`library.compile_library` is the driver, and `loading` caches what it gives.
"""
