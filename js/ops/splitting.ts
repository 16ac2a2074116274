// Splitting
import type { Tensor } from '../tensor';
import type { Shape } from '../types';

/**
 * Views of pieces along `dim` (0 by default): all of one size but for a shorter last, or of the listed sizes.
 * @forms function
 */
export declare function split(input: Tensor, splitSizeOrSections: number | Shape, dim?: number): Tensor[];

/**
 * Views of pieces along `dim` (0 by default): all of one size but for a shorter last, or of the listed sizes.
 * @forms method
 */
export declare function split(input: Tensor, splitSize: number | Shape, dim?: number): Tensor[];

/**
 * Views of pieces of these sizes, which add up to the size of `dim` (0 by default).
 * @forms function method
 */
export declare function splitWithSizes(input: Tensor, splitSizes: Shape, dim?: number): Tensor[];

/**
 * Views of at most `chunks` pieces along `dim` (0 by default), all of one size but for a shorter last.
 * @forms function method
 */
export declare function chunk(input: Tensor, chunks: number, dim?: number): Tensor[];

/**
 * Views of exactly this many pieces along `dim` (0 by default), whose sizes differ by at most 1.
 * @forms function method
 */
export declare function tensorSplit(input: Tensor, sections: number, dim?: number): Tensor[];

/**
 * Views of the pieces between these places along `dim` (0 by default).
 * @forms function method
 */
export declare function tensorSplit(input: Tensor, indices: readonly number[], dim?: number): Tensor[];

/**
 * Views of pieces along `dim` (0 by default). A 0-d int64 tensor counts them, and a vector holds the places between
 * them.
 * @forms function method
 */
export declare function tensorSplit(input: Tensor, tensorIndicesOrSections: Tensor, dim?: number): Tensor[];

/**
 * Views of all slices along `dim` (0 by default), each without that dim.
 * @forms function method
 */
export declare function unbind(input: Tensor, dim?: number): Tensor[];
