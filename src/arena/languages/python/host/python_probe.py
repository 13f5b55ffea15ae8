"""Prints where this Python keeps its files, as one line of JSON. Python 2 can run it too."""

import json
import os
import site
import sys

site_folders = getattr(site, "getsitepackages", list)() + [getattr(site, "USER_SITE", None)]
prefixes = [getattr(sys, name, sys.prefix) for name in ("base_prefix", "base_exec_prefix")]
description = {
    "version": list(sys.version_info[:2]),
    "executable": os.path.realpath(getattr(sys, "_base_executable", None) or sys.executable),
    "prefixes": prefixes + [os.path.realpath(prefix) for prefix in prefixes],
    "siteFolders": [os.path.realpath(path) for path in sys.path if path in site_folders and os.path.isdir(path)],
}
print("\n" + json.dumps(description))
