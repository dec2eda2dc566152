#pragma once

#include "job/Capacity.h"

namespace jobsmith::local {

/// This computer's NVIDIA GPUs, cores and memory. Only memory is known to be in use.
Capacity measureHardware();

/// The NVIDIA GPUs that the user may use, as CUDA_VISIBLE_DEVICES names them.
QStringList gpuIds();

/// Who is logged in to it.
QString userName();

} // namespace jobsmith::local
