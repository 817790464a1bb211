## The extents after the second that the arrays in the cell ARGS broadcast to.
function pages = common_pages (caller, args)
  dims = 3:max ([3, cellfun(@ndims, args)]);
  pages = ones (size (dims));
  for k = 1:numel (args)
    own = size (args{k}, dims);
    if (any (own != pages & own != 1 & pages != 1))
      error ("%s: dimensions after the second must be equal or 1", caller);
    endif
    pages(own != 1) = own(own != 1);
  endfor
endfunction
