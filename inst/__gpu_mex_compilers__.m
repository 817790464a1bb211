## What `mex` is before a dot. With a method, mex.getCompilerConfigurations needs no parentheses.
classdef __gpu_mex_compilers__
  properties (Access = private)
    describe;
  endproperties

  methods
    function compilers = __gpu_mex_compilers__ (describe)
      compilers.describe = describe;
    endfunction

    function list = getCompilerConfigurations (compilers, varargin)
      list = feval (compilers.describe, varargin{:});
    endfunction
  endmethods
endclassdef
