## Has CuPy or PyTorch (on the cpu device, NumPy) sum down the columns of a gpuArray. Python runs in
## Octave's process, and both arrays cross by DLPack; the addresses it saw show that neither moved.
##
##   mexcuda python_eval.c
##   [Y, addresses] = python_cumsum (gpuArray (magic (4)), "cupy")
function [Y, addresses] = python_cumsum (X, module)
  [status, library] = system (["python3 -c \"from sysconfig import get_config_var as v; " ...
                               "print(v('LIBDIR'), v('INSTSONAME'), sep='/', end='')\""]);
  if (status != 0)
    error ("python_cumsum: python3 does not run");
  endif
  python = @(varargin) python_eval (library, sprintf (varargin{:}));
  python ("import sys; sys.dont_write_bytecode = True; sys.path.append(%s)",
          python_text (fileparts (mfilename ("fullpath"))));
  python ("from octave_dlpack import *; peer = __import__(%s)", python_text (module));

  python ("x = peer.from_dlpack(FromOctave(%lu, %d))", gpuToDLPack (X), gpuDevice ().Index);
  tensor = python ("y = peer.cumsum(x, 0); result = to_octave(y, %lu)", gpuStream ());
  Y = gpuFromDLPack (tensor);

  addresses.X = python ("result = address_of(x)");
  addresses.Y = python ("result = address_of(y)");
  python ("del x, y");
endfunction

function expression = python_text (text)
  expression = sprintf ("bytes([%s]).decode()", sprintf ("%d,", text));
endfunction
