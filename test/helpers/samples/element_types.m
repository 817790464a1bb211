## The names of all element types, as sample_values takes them.
function types = element_types ()
  types = {"logical", "int8", "int16", "int32", "int64", "uint8", "uint16", "uint32", "uint64", ...
           "single", "double", "complex single", "complex double"};
endfunction
