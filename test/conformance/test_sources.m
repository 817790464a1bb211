## The files of the running Octave that hold tests of its numerical functions.
function files = test_sources ()
  folders = {"elfun", "general", "linear-algebra", "polynomial", "set", "signal", "specfun", ...
             "special-matrix", "statistics"};
  compiled = {"bitfcns", "chol", "conv2", "data", "det", "dot", "eig", "fft", "fft2", "fftn", ...
              "filter", "find", "gcd", "inv", "kron", "lookup", "lu", "mappers", "max", "pinv", ...
              "qr", "sqrtm", "sub2ind", "svd", "tril"};
  tests = fullfile (__octave_config_info__ ("octtestsdir"), "libinterp", "corefcn");
  files = [glob(fullfile (tests, strcat (compiled, ".cc-tst")));
           glob(fullfile (__octave_config_info__ ("fcnfiledir"), folders, "*.m"))];
endfunction
