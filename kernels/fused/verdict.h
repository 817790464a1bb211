/* A compiled function reports the first element that ends without its results in one word: the
 * number of elements from there on, and below that the site, from 1. The engine includes this too.
 */
#ifndef GA_VERDICT_H
#define GA_VERDICT_H

enum { GA_SITE_BITS = 20, GA_TURNING_SITE = 1, GA_COUNTING_SITE = 2 };

#endif
