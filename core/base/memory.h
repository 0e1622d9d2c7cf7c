#pragma once

namespace cw {

/// Call first in main(). Picture work takes and frees megabytes for every frame; by default glibc gives them back to
/// the system each time, and faulting them in again costs a quarter of the whole job. Elsewhere this does nothing.
void keepHeapWarm();

}  // namespace cw
