## -*- texinfo -*-
## @deftypefn {} {@var{z} =} pagemtimes (@var{x}, @var{y})
## @deftypefnx {} {@var{z} =} pagemtimes (@var{x}, @var{turnx}, @var{y}, @var{turny})
## Multiply the pages of two gpuArrays or host arrays, single or double.
##
## @code{@var{z}(:,:,k)} is @code{@var{x}(:,:,k) * @var{y}(:,:,k)}.  Dimensions after the second
## broadcast.  @var{turnx} and @var{turny} are @qcode{"none"}, @qcode{"transpose"} or
## @qcode{"ctranspose"}.
##
## @example
## x = gpuArray (rand (4, 3, 100));
## z = pagemtimes (x, "transpose", x, "none");
## @end example
## @seealso{pagefun, pagemldivide, blkmm}
## @end deftypefn

function z = pagemtimes (varargin)
  if (nargin == 2)
    [x, y] = varargin{:};
  elseif (nargin == 4)
    x = turn (varargin{1:2});
    y = turn (varargin{3:4});
  else
    print_usage ();
  endif
  if (! isfloat (x) || ! isfloat (y))
    error ("pagemtimes: X and Y must be single or double");
  endif
  pages = common_pages ("pagemtimes", {x, y});
  if (all (size (x, 1:2) == 1) || all (size (y, 1:2) == 1))
    z = x .* y;
  elseif (columns (x) != rows (y))
    error ("pagemtimes: nonconformant pages (X has %dx%d, Y has %dx%d)", size (x, 1:2),
           size (y, 1:2));
  elseif (isempty (x) || isempty (y))
    z = zeros ([rows(x), columns(y), pages], class ([x([]), y([])]));
  else
    z = blkmm (spread (x, pages), spread (y, pages));
  endif
endfunction

function x = turn (x, how)
  if (strcmpi (how, "transpose"))
    x = pagetranspose (x);
  elseif (strcmpi (how, "ctranspose"))
    x = pagectranspose (x);
  elseif (! strcmpi (how, "none"))
    error ('pagemtimes: an option must be "none", "transpose" or "ctranspose"');
  endif
endfunction

function x = spread (x, pages)
  x = repmat (full (x), [1, 1, pages ./ size(x, 2 + (1:numel (pages)))]);
endfunction
