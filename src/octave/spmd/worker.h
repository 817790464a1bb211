// This process as one of a job's workers. Inside, workers count from 0.
#ifndef GPUARRAY_OCTAVE_WORKER_H
#define GPUARRAY_OCTAVE_WORKER_H

#include "dispatch/overload.h"
#include "spmd/parcel.h"

#include <functional>

namespace gpuarray {

// Every spmd function begins with this. The first call starts MPI, if there are other workers.
ga_spmd_place join_job(const call &c);

// As `check`, but errors begin with the function's name.
void check_for(const call &c, ga_status status);

// As `pack`, likewise.
parcel pack_for(const call &c, const octave_value &value);

// Runs WORK, on which other workers depend. So an error or Ctrl-C in it ends the job.
void or_end_job(const call &c, const std::function<void()> &work);

// Unpacks the message that has been found.
octave_value take_message(const call &c, ga_spmd_address from);

void check_count(const call &c, int least, int most);

// An argument that is a whole number from LEAST to MOST. WHAT names it.
int whole_argument(const call &c, const octave_value &value, const char *what, int least, int most);
int worker_argument(const call &c, const octave_value &value, const char *what);

} // namespace gpuarray

#endif
