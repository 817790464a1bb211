/* A function that uses each kind of step, for the tests of compiled functions. */
#ifndef GA_TEST_FUNCTIONS_H
#define GA_TEST_FUNCTIONS_H

#include "arrayfun/interface.h"

/*   function y = sample (y, count)
 *     for k = 1:count
 *       y = y * y + table(k);
 *       if (abs (y) > 1e9)
 *         y = sqrt (y) + randn;
 *       end
 *     end
 */
ga_status apply_sample_function(ga_array *y, ga_array *count, ga_array *table, ga_failure *failure,
                                ga_array **result);

#endif
