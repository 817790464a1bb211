/* Evaluates every element for its stores and flags. */
KERNEL_OVER(i, p->g.count) {
  Loaded in = fetch(p, i);
  evaluate(p, i, &in);
}
