"""A SIMD vector type for Numba, with element-wise `+ - * /`, `min`, `abs` and `math.sqrt`.

Numba's auto-vectoriser does not keep several vectors in registers across loop iterations. This
type maps to LLVM's generic vectors, which LLVM lowers to the instructions of the host CPU.

The module uses Numba internals (`numba.core`), so pyproject.toml bounds Numba's version.
"""

# Numba's code generation API has no annotations.
# mypy: allow-untyped-calls

import math
import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils, codegen
from numba.extending import intrinsic, models, overload, register_jitable, register_model
from numpy.typing import NDArray

VECTOR_BYTES = 64
#: With AVX-512 a vector occupies one register; otherwise two or four.
HAS_AVX512 = "+avx512f" in codegen.get_host_cpu_features()
#: Vectors exist only in compiled code and have no Python class.
Vector = Any


class _VectorType(types.Type):
    def __init__(self, dtype: Any) -> None:
        self.dtype = dtype
        self.lane_count = VECTOR_BYTES * 8 // dtype.bitwidth
        super().__init__(f"Vector({dtype})")


@register_model(_VectorType)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, vector_type: _VectorType) -> None:
        element_type = manager.lookup(vector_type.dtype).get_value_type()
        super().__init__(manager, vector_type, ir.VectorType(element_type, vector_type.lane_count))


@register_jitable
def allocate_aligned_zeros(size: int, dtype: Any) -> NDArray[Any]:
    """Return `size` zeros aligned to `VECTOR_BYTES`. Unaligned loads have half the throughput."""
    buffer = np.zeros(size + VECTOR_BYTES, dtype)
    offset = (VECTOR_BYTES - np.intp(buffer.ctypes.data % VECTOR_BYTES)) // buffer.itemsize
    return buffer[offset : offset + size]


def _define_intrinsic(typer: Callable[..., Any]) -> Any:
    """Wrap `typer`, which maps a typing context and argument types to (signature, IR emitter)."""
    return intrinsic(prefer_literal=True)(typer)


def _emit_vector_pointer(
    context: Any, builder: Any, array_type: Any, array: Any, index: Any
) -> Any:
    data_pointer = context.make_array(array_type)(context, builder, array).data
    pointer_type = context.get_value_type(_VectorType(array_type.dtype)).as_pointer()
    return builder.bitcast(builder.gep(data_pointer, [index]), pointer_type)


@_define_intrinsic
def load_vector(_: Any, array: Any, index: Any) -> Any:
    """Load the vector that starts at `array.flat[index]`, without a bounds check."""

    def emit_ir(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        pointer = _emit_vector_pointer(context, builder, array, *arguments)
        return builder.load(pointer, align=array.dtype.bitwidth // 8)

    return _VectorType(array.dtype)(array, types.intp), emit_ir


@_define_intrinsic
def store_vector(_: Any, array: Any, index: Any, vector: Any) -> Any:
    """Store `vector` starting at `array.flat[index]`, without a bounds check."""

    def emit_ir(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        pointer = _emit_vector_pointer(context, builder, array, *arguments[:2])
        builder.store(arguments[2], pointer, align=array.dtype.bitwidth // 8)

    return types.none(array, types.intp, vector), emit_ir


@_define_intrinsic
def broadcast_scalar(_: Any, scalar: Any) -> Any:
    """Return a vector with `scalar` in every lane."""
    vector_type = _VectorType(scalar)

    def emit_ir(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        zeros = context.get_value_type(vector_type)(None)
        source = builder.insert_element(zeros, arguments[0], ir.IntType(32)(0))
        shuffle_mask = ir.VectorType(ir.IntType(32), vector_type.lane_count)(None)
        return builder.shuffle_vector(source, zeros, shuffle_mask)

    return vector_type(scalar), emit_ir


@_define_intrinsic
def get_lane_count(_: Any, array: Any) -> Any:
    """Return the number of elements of `array` in one vector, as a compile-time constant."""

    def emit_ir(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return context.get_constant(types.intp, _VectorType(array.dtype).lane_count)

    return types.intp(array), emit_ir


@_define_intrinsic
def allocate_vectors(_: Any, count: Any, dtype: Any) -> Any:
    """Stack-allocate a constant `count` of `dtype` vectors, which LLVM can promote to registers."""
    if not isinstance(count, types.IntegerLiteral):
        return None
    vector_type = _VectorType(dtype.dtype)

    def emit_ir(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        array_type = ir.ArrayType(context.get_value_type(vector_type), count.literal_value)
        return cgutils.gep_inbounds(builder, cgutils.alloca_once(builder, array_type), 0, 0)

    return types.CPointer(vector_type)(count, dtype), emit_ir


@_define_intrinsic
def sum_lanes(_: Any, vector: Any) -> Any:
    """Return the sum of the lanes of `vector`, added in unspecified order."""

    def emit_ir(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        zero = context.get_constant(vector.dtype, -0.0)
        return _emit_llvm_call(builder, "vector.reduce.fadd", vector, [zero, *arguments], "reassoc")

    return vector.dtype(vector), emit_ir


def _emit_llvm_call(builder: Any, name: str, vector_type: Any, arguments: Any, *flags: str) -> Any:
    """Call the LLVM intrinsic `name`, whose return type must be that of `arguments[0]`."""
    function_type = ir.FunctionType(arguments[0].type, [argument.type for argument in arguments])
    mangled_name = f"llvm.{name}.v{vector_type.lane_count}f{vector_type.dtype.bitwidth}"
    function = cgutils.get_or_insert_function(builder.module, function_type, mangled_name)
    return builder.call(function, arguments, fastmath=flags)


def _register_unary(function: Callable[..., Any], llvm_name: str) -> None:
    """Overload `function` for a vector with the LLVM intrinsic `llvm_name`."""

    @_define_intrinsic
    def apply_elementwise(_: Any, a: Any) -> Any:
        def emit_ir(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            return _emit_llvm_call(builder, llvm_name, a, arguments)

        return a(a), emit_ir

    overload(function)(
        lambda a: (lambda a: apply_elementwise(a)) if isinstance(a, _VectorType) else None
    )


def _register_binary(function: Callable[..., Any], emit_operation: Callable[..., Any]) -> None:
    """Overload `function` for two vectors with the IR from `emit_operation(builder, a, b)`."""

    @_define_intrinsic
    def apply_elementwise(_: Any, a: Any, b: Any) -> Any:
        def emit_ir(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            return emit_operation(builder, *arguments)

        return a(a, a), emit_ir

    overload(function)(
        lambda a, b: (lambda a, b: apply_elementwise(a, b)) if isinstance(a, _VectorType) else None
    )


# The "contract" flag allows fused multiply-add.
_register_binary(operator.add, lambda builder, a, b: builder.fadd(a, b, flags=["contract"]))
_register_binary(operator.mul, lambda builder, a, b: builder.fmul(a, b, flags=["contract"]))
_register_binary(operator.sub, lambda builder, a, b: builder.fsub(a, b))
_register_binary(operator.truediv, lambda builder, a, b: builder.fdiv(a, b))
_register_binary(min, lambda builder, a, b: builder.select(builder.fcmp_ordered("<", a, b), a, b))
_register_unary(abs, "fabs")
_register_unary(math.sqrt, "sqrt")
