/* This process's MPI, and waiting on it. */
#ifndef GA_SPMD_CONNECTION_H
#define GA_SPMD_CONNECTION_H

#include "base/status.h"
#include "mpi/bridge.h"
#include "spmd/interface.h"

/* MPI counts in an int, so larger data goes in pieces of this size. */
enum { GA_PIECE_BYTES = 1 << 30 };

extern const ga_mpi_bridge *ga_mpi;

/* Sets ga_mpi. GA_NO_DEVICE, with the remedy, if the system has no MPI. */
ga_status ga_mpi_load(void);

ga_status ga_mpi_status(int code);
#define GA_MPI(name, ...) ga_mpi_status(ga_mpi->name(__VA_ARGS__))

/* Whether MPI is to be given the device's own memory. */
bool ga_mpi_reaches(const ga_device *device);

/* Call between two looks at what is awaited, with *SINCE at first 0. It sleeps for a small part of
 * the time waited, unless IS_MOVING says that data is under way, which needs MPI to be called. */
ga_status ga_mpi_pause(double *since, bool is_moving);

/* For a transfer that has begun on both sides. */
ga_status ga_mpi_complete(ga_mpi_request *request);

#endif
