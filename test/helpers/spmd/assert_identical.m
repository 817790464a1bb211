## Asserts that two values are of one kind, lie in the same place and have the same bits, at any
## depth.
function assert_identical (got, want)
  kind = @(x) {class(x), underlyingType(x), size(x), iscomplex(x), issparse(x)};
  assert (kind (got), kind (want));
  if (isstruct (want))
    assert (fieldnames (got), fieldnames (want));
    assert_identical (struct2cell (got), struct2cell (want));
  elseif (iscell (want))
    for k = 1:numel (want)
      assert_identical (got{k}, want{k});
    endfor
  else
    bits = @(x) typecast (full (gather (x))(:), "uint8");
    storage = @(x) regexprep (typeinfo (gather (x)), ".*range", "matrix");
    assert (storage (got), storage (want));
    assert (isempty (want) || isequal (bits (got), bits (want)));
  endif
endfunction
