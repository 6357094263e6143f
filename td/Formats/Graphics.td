// The lengths of the graphics encodings, by which words with an unknown opcode are kept together.

// An image instruction with scattered address registers has more words.
def : Opaque<"image",         Fixed<Field<31, 26>, 0b111100>,   2, [GFX10],         ["image_"], Field<2, 1>>;
def : Opaque<"image",         Fixed<Field<31, 26>, 0b111100>,   2, [GFX11],         ["image_"], Field<0>>;
def : Opaque<"image",         Fixed<Field<31, 26>, 0b110100>,   3, [GFX12],         ["image_"]>;
def : Opaque<"image",         Fixed<Field<31, 26>, 0b111001>,   3, [GFX12],         ["image_"]>;
def : Opaque<"export",        Fixed<Field<31, 26>, 0b111110>,   2, BeforeGfx1250,   ["exp", "export"]>;
def : Opaque<"interpolation", Fixed<Field<31, 24>, 0b11001101>, 2, [GFX11, GFX12],  ["v_interp_"]>;
def : Opaque<"interpolation", Fixed<Field<31, 24>, 0b11001110>, 1, [GFX11, GFX12],
             ["lds_param_load", "lds_direct_load", "ds_param_load", "ds_direct_load"]>;
