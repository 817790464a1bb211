/* What the two forms of a reduction share.
 *
 * A tile is `width` neighbouring lines, or all the lines of `rows` small slabs. Its lines may be
 * cut into `slabs` parts, one for each work item.
 */
#include "cpu/sizes.h"
#include "fused/reducer.h"

#ifndef BETWEEN_PHASES
#define BETWEEN_PHASES
#ifndef SCANS
#define SCANS 0
#endif
#define TEAM (VARIANT ? p->g.tiling.team : 1)

typedef struct {
  Index number, part, line, start, width, slabs;
  int stride;
  Index spacing; /* Of the lines that are read at once. */
} Tile;

FN Tile tile_of(const Params *p, Index item) {
  const Index parts = p->g.tiling.slabs, across = p->g.tiling.across, inner = p->g.inner;
  const Index number = item / parts, first = number % across * p->g.tiling.width;
  const Index slab = number / across * p->g.tiling.rows;
  return (Tile){number,
                item % parts,
                first + slab * inner,
                first + slab * inner * p->g.length,
                LESSER(inner - first, p->g.tiling.width),
                LESSER(p->g.outer - slab, p->g.tiling.rows),
                1};
}
#endif
