"""The watched folder: a sheet dropped there is imported, and a scan goes to Mail.

A file is recorded before it is moved, and moved a month before it is deleted. `looking` starts it.
"""
