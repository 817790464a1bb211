function result = chol2inv_of (r)
  __gpu__.require_square (r);
  __gpu_require__ (isreal (r) || isreal (diag (r)), "the factor's diagonal is complex");
  [inverse, condition] = inv (triu (r));
  __gpu_require__ (condition > 0, "the factor is singular");
  result = inverse * inverse';
endfunction
