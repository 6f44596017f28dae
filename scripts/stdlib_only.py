"""An import-linter contract: some modules, and all that they import, use only the stdlib."""

import sys

from grimp import ImportGraph
from importlinter import Contract, ContractCheck, fields, output


class StdlibOnly(Contract):
    """Checks a package, the plain modules directly in it, and whatever those lead to."""

    package = fields.StringField()

    def check(self, graph: ImportGraph, verbose: bool, **options: object) -> ContractCheck:
        package = str(self.package)
        allowed = sys.stdlib_module_names | {package}
        modules = [name for name in graph.find_children(package) if not graph.find_children(name)]
        outside = sorted(
            f"{module} -> {imported}"
            for module in [package, *modules]
            for imported in graph.find_upstream_modules(module)
            if imported.partition(".")[0] not in allowed
        )
        return ContractCheck(kept=not outside, metadata={"outside": outside})

    def render_broken_contract(self, check: ContractCheck) -> None:
        for line in check.metadata["outside"]:
            output.print_error(line)
