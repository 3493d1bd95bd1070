"""Diorama, a real-time 3D renderer on Vulkan. docs/python.md is the manual."""

from . import _special as _special
from ._errors import ArgumentError as ArgumentError
from ._errors import BusyError as BusyError
from ._errors import CancelledError as CancelledError
from ._errors import ClosedError as ClosedError
from ._errors import DeviceError as DeviceError
from ._errors import Error as Error
from ._errors import FileError as FileError
from ._errors import FormatError as FormatError
from ._errors import LimitError as LimitError
from ._errors import OutOfMemoryError as OutOfMemoryError
from ._errors import StaleIdError as StaleIdError
from ._errors import UnsupportedError as UnsupportedError
from ._ids import Id as Id
from ._ids import Ids as Ids
from ._names import *  # noqa: F403
from ._names import VERSION
from ._records import Record as Record
from ._resources import Packet as Packet
from ._tensors import BatchTensors as BatchTensors

__version__ = VERSION
