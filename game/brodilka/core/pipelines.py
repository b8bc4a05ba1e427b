"""How Numba compiles kernels, and the functions that only kernels call.

Left alone, it optimises each function with all that it calls, makes machine code of it, and does both again
for each caller. Only a kernel's own code ever runs, so the rest is left unfinished until it is linked there,
which saves a third of the time.
"""

from collections.abc import Callable
from typing import Any

from llvmlite.binding import Linkage
from numba import types
from numba.core import ir
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.core.compiler_machinery import FunctionPass, register_pass
from numba.core.typed_passes import PreLowerStripPhis


@register_pass(mutates_CFG=False, analysis_only=False)
class _IndexFromTheStart(FunctionPass):
    """Makes each array index unsigned, so that no time goes on asking whether it counts from the end."""

    _name = "brodilka_index_from_the_start"

    def __init__(self) -> None:
        super().__init__()

    def run_pass(self, state: Any) -> bool:
        for node, signature in list(state.calltypes.items()):
            if isinstance(node, ir.SetItem) or getattr(node, "op", None) == "getitem":
                match signature and signature.args:
                    case (types.Array() as array, types.Integer(), *value):
                        del state.calltypes[node]
                        state.calltypes[node] = signature.replace(args=(array, types.uintp, *value))
        return True


class _Unfinished(JITCodeLibrary):
    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


class _Closed(JITCodeLibrary):
    """Once LLVM knows all of a function's callers, it drops the hundreds of arguments that go unread."""

    def _optimize_final_module(self) -> None:
        for function in self._final_module.functions:
            if function.linkage == Linkage.linkonce_odr:
                function.linkage = Linkage.internal
        super()._optimize_final_module()


class KernelCompiler(Compiler):
    def compile_extra(self, func: Callable[..., Any]) -> Any:
        self.state.library = _Closed(self.state.targetctx.codegen(), func.__qualname__)
        self.state.library.enable_object_caching()
        return super().compile_extra(func)


class InnerCompiler(Compiler):
    def define_pipelines(self) -> list[Any]:
        (pipeline,) = super().define_pipelines()
        pipeline.add_pass_after(_IndexFromTheStart, PreLowerStripPhis)
        pipeline.finalize()
        return [pipeline]

    def compile_extra(self, func: Callable[..., Any]) -> Any:
        context = self.state.targetctx
        self.state.library = _Unfinished(context.codegen(), func.__qualname__)
        self.state.flags.no_compile = True
        # Callers find it by its entry point, which must be a built-in function, and is never called.
        result = super().compile_extra(func)._replace(entry_point=[].copy)
        context.insert_user_function(result.entry_point, result.fndesc, [result.library])
        return result
