#pragma once

#if defined(USE_DOUBLE) && USE_DOUBLE > 0
typedef double real;
#else
typedef float real;
#endif
