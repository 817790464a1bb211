"""Python's side of DLPack: from and to the addresses that Octave deals in."""

import ctypes
from typing import Any

FRESH = b"dltensor_versioned"
USED = b"used_dltensor_versioned"
CPU, CUDA = 1, 2


def python_api(name: str, result: Any, *parameters: Any) -> Any:
    return ctypes.PYFUNCTYPE(result, *parameters)((name, ctypes.pythonapi))


new_capsule = python_api(
    "PyCapsule_New", ctypes.py_object, ctypes.c_void_p, ctypes.c_char_p, ctypes.c_void_p
)
pointer_in = python_api("PyCapsule_GetPointer", ctypes.c_void_p, ctypes.py_object, ctypes.c_char_p)
rename = python_api("PyCapsule_SetName", ctypes.c_int, ctypes.py_object, ctypes.c_char_p)


class FromOctave:
    """For one call of from_dlpack, on CUDA's default stream. GPU is gpuDevice ().Index."""

    def __init__(self, tensor: int, gpu: int) -> None:
        self.capsule = new_capsule(tensor, FRESH, None)
        self.device = (CUDA, gpu - 1) if gpu else (CPU, 0)

    def __dlpack__(self, **options: Any) -> Any:
        return self.capsule

    def __dlpack_device__(self) -> tuple[int, int]:
        return self.device


def to_octave(array: Any, stream: int) -> int:
    """The tensor for gpuFromDLPack. STREAM is gpuStream (), which then waits for the array."""
    capsule = array.__dlpack__(stream=stream or None, max_version=(1, 0))
    tensor = int(pointer_in(capsule, FRESH))
    rename(capsule, USED)
    return tensor


def address_of(array: Any) -> int:
    if hasattr(array, "data_ptr"):
        return int(array.data_ptr())
    interface = getattr(array, "__cuda_array_interface__", None) or array.__array_interface__
    return int(interface["data"][0])
