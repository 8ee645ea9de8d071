"""Python imports this as it starts. From then on, modules come from one table of bytecode.

From a zip, each would be searched for, and then read and unmarshalled twice.
"""

import marshal
import sys
from _frozen_importlib import ModuleSpec  # Importing importlib needs the table.
from zipimport import zipimporter

__loader__: zipimporter
# By name: whether it is a package, and its code.
MODULES: dict[str, tuple[bool, bytes]] = marshal.loads(__loader__.get_data("modules.marshal"))


class PackedModules:
    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        if name not in MODULES:
            return None
        return ModuleSpec(name, self, is_package=MODULES[name][0])  # type: ignore[arg-type]

    def create_module(self, _: ModuleSpec) -> None:
        pass

    def exec_module(self, module: object) -> None:
        names = vars(module)
        exec(marshal.loads(MODULES[names["__name__"]][1]), names)


sys.meta_path.insert(0, PackedModules())
