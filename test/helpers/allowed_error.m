function [ulps, scale] = allowed_error (name, args, want)
  scale = 0;
  exact = strsplit("plus minus times rdivide sqrt uplus uminus max min real imag conj complex floor ceil fix round roundb eps mod rem gcd bitand bitor bitxor merge");
  cx = iscomplex(want) || any(cellfun(@iscomplex,args));
  ulps = merge(cx, 8, 4);
  if (any(strcmp(name,exact)) && !(cx && any(strcmp(name,{"sqrt","rdivide"})))) ulps = 0; end
endfunction
