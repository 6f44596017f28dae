"""An import-linter contract: a package imports only itself and the standard library."""

import sys

from grimp import ImportGraph
from importlinter import Contract, ContractCheck, fields, output


class StdlibOnly(Contract):
    package = fields.StringField()

    def check(self, graph: ImportGraph, verbose: bool, **options: object) -> ContractCheck:
        package = str(self.package)
        allowed = sys.stdlib_module_names | {package}
        strays = sorted(
            f"{module} -> {imported}"
            for module in graph.find_descendants(package) | {package}
            for imported in graph.find_modules_directly_imported_by(module)
            if imported.partition(".")[0] not in allowed
        )
        return ContractCheck(kept=not strays, metadata={"strays": strays})

    def render_broken_contract(self, check: ContractCheck) -> None:
        for stray in check.metadata["strays"]:
            output.print_error(stray)
