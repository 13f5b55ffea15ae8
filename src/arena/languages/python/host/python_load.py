"""Makes the entrant's Python look as it does at home, and imports the entrant."""

import importlib.machinery
import importlib.util
import os
import random
import site
import sys
import types


def import_file(name, path):
    spec = importlib.util.spec_from_file_location(name, path)
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def install_library(name, library):
    """Provides `from abax import NAME` and `import abax.NAME`."""
    package = types.ModuleType("abax")
    package.__path__ = []
    setattr(package, name, library)
    sys.modules.update({"abax": package, f"abax.{name}": library})


def install_packages(site_folders):
    """Python was started with -S, since the sandbox shows a virtual environment's packages but not its links."""
    site.setquit()
    for folder in site_folders:
        site.addsitedir(folder)
    # Every thread's time is charged, and numpy's idle threads spin.
    for variable in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"):
        os.environ[variable] = "1"


class NumpySeeder:
    """An import hook that seeds numpy.random, so that only those who use numpy pay for importing it."""

    def __init__(self, seed):
        self.seed = seed

    def find_spec(self, name, path, _target=None):
        spec = importlib.machinery.PathFinder.find_spec(name, path) if name == "numpy.random" else None
        if spec:
            execute = spec.loader.exec_module

            def execute_and_seed(module):
                execute(module)
                module.seed(self.seed)

            spec.loader.exec_module = execute_and_seed
        return spec


def seed_generators(seed):
    random.seed(seed)
    sys.meta_path.insert(0, NumpySeeder(seed))


def import_entrant(folder, main, startup_modules):
    """Returns the module, and the SystemExit that ended its loading, if any."""
    path = os.path.join(folder, *main.split("/"))
    main_folder = os.path.dirname(path)
    sys.argv = [path]
    sys.path[:1] = [main_folder, folder]
    # The entrant's own queue.py or token.py wins over the one that the host has imported, as it would at home.
    for entry in os.listdir(main_folder):
        stem, ending = os.path.splitext(entry)
        if ending == ".py" and stem not in startup_modules:
            sys.modules.pop(stem, None)

    # The module is a package too, so that `from . import helper` works. A dot in its name would mean a parent.
    name = os.path.splitext(os.path.basename(path))[0].replace(".", "_")
    loader = importlib.machinery.SourceFileLoader(name, path)
    spec = importlib.util.spec_from_file_location(name, path, loader=loader, submodule_search_locations=[main_folder])
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    try:
        loader.exec_module(module)
    except SystemExit as early_exit:
        return module, early_exit
    return module, None
