## The function that answers the probe NAME as MATLAB with its parallel toolbox would. Questions
## about anything else go on to Octave's function of that name.
function answer = matlab_probe (name)
  answer = struct ("ver", @list_products, "verLessThan", @is_older_version,
                   "isMATLABReleaseOlderThan", @is_older_release, "license", @answer_license,
                   "version", @answer_version, "computer", @answer_computer,
                   "toolboxdir", @toolbox_folder).(name);
endfunction

function stated = release ()
  stated = struct ("name", "2024b", "number", "24.2", "date", "21-Jun-2024");
endfunction

## Which product NAME means: 1 for MATLAB, 2 for its parallel toolbox, and else none.
function index = product (name)
  toolbox = {"parallel", "distcomp", "Distrib_Computing_Toolbox", "Parallel Computing Toolbox"};
  index = [];
  if (ischar (name) && isrow (name))
    index = find ([strcmpi(name, "matlab"), any(strcmpi (name, toolbox))]);
  endif
endfunction

function varargout = list_products (name = "")
  list = struct ("Name", {"MATLAB", "Parallel Computing Toolbox"}, "Version", release ().number,
                 "Release", ["(R" release().name ")"], "Date", release ().date);
  if (! isempty (name))
    list = list(product (name));
  endif
  if (isempty (list))
    [varargout{1:nargout}] = ver (name);
  elseif (nargout > 0)
    varargout = {list};
  else
    ver ("octave");
    printf ('gpuCompatibility ("matlab") answers as:\n');
    printf ("%-30s Version %s %s\n", struct2cell (list)(1:3,:){:});
  endif
endfunction

function tf = is_older_version (varargin)
  if (nargin != 2 || isempty (product (varargin{1})))
    tf = verLessThan (varargin{:});
    return;
  endif
  wanted = varargin{2};
  if (! (ischar (wanted) && isrow (wanted) && any (regexp (wanted, '^\s*\d'))))
    error ('verLessThan: VERSION must be a string such as "9.4"');
  endif
  tf = compare_versions (release ().number, regexp (wanted, '\d+(\.\d+)*', "match", "once"), "<");
endfunction

function tf = is_older_release (wanted = [], ~, update = 0)
  if (! (ischar (wanted) && isrow (wanted) && any (regexpi (wanted, '^R\d{4}[ab]$'))))
    error ('isMATLABReleaseOlderThan: RELEASE must be a string such as "R2020b"');
  endif
  ## Read as hexadecimal numbers, the names are in order.
  distance = hex2dec (wanted(2:end)) - hex2dec (release ().name);
  tf = distance > 0 || (distance == 0 && update > 0);
endfunction

function varargout = answer_license (varargin)
  if (nargin >= 2 && any (strcmpi (varargin{1}, {"test", "checkout"}))
      && ! isempty (product (varargin{2})))
    varargout = {1, ""};
  elseif (nargin == 0 || ! strcmpi (varargin{1}, "inuse"))
    [varargout{1:nargout}] = license (varargin{:});
  else
    features = {"matlab"; "distrib_computing_toolbox"};
    if (nargin > 1)
      features = features(product (varargin{2}));
    endif
    if (isempty (features))
      [varargout{1:nargout}] = license (varargin{:});
    elseif (nargout == 0)
      printf ("%s\n", features{:});
    else
      varargout = {struct("feature", features, "user", license ("inuse", "octave").user)};
    endif
  endif
endfunction

function varargout = answer_version (varargin)
  if (nargin == 1 && strcmpi (varargin{1}, "-release"))
    varargout = {release().name};
  else
    [varargout{1:nargout}] = version (varargin{:});
  endif
endfunction

function varargout = answer_computer (varargin)
  if (nargin == 1 && strcmpi (varargin{1}, "arch"))
    varargout = {"glnxa64"};
  else
    [varargout{1:nargout}] = computer (varargin{:});
  endif
endfunction

function folder = toolbox_folder (name = [])
  if (! (ischar (name) && isrow (name)))
    error ("toolboxdir: NAME must be a string");
  elseif (isempty (product (name)))
    error ("MATLAB:toolboxdir:DirectoryNotFound", 'toolboxdir: there is no toolbox "%s"', name);
  endif
  package = fileparts (fileparts (mfilename ("fullpath")));
  folder = {__octave_config_info__("fcnfiledir"), package}{product (name)};
endfunction
