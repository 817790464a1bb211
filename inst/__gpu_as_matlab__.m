## Answers a call of the function NAME as MATLAB would. The package's compiled part calls it under
## gpuCompatibility ("matlab").
function varargout = __gpu_as_matlab__ (name, varargin)
  switch (name)
    case {"ver", "verLessThan", "isMATLABReleaseOlderThan", "license", "version", "computer", ...
          "toolboxdir"}
      answer = matlab_probe (name);
    case "fields"
      answer = @fieldnames;
    case "mex"
      answer = @matlab_mex;
    case {"ifft", "ifft2", "ifftn"}
      answer = @(varargin) matlab_ifft (name, varargin{:});
    otherwise
      answer = @(varargin) matlab_reduction (name, varargin{:});
  endswitch
  [varargout{1:nargout}] = answer (varargin{:});
endfunction
