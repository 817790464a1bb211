## A scalar with all of its digits.
function text = number_text (x)
  if (iscomplex (x))
    text = sprintf ("%.17g%+.17gi", real (x), imag (x));
  else
    text = sprintf (merge (isfloat (x), "%.17g", "%d"), x);
  endif
endfunction
