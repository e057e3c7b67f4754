// Package archive keeps tapes in files.
//
// A tape file is one zstd-compressed Parquet table that pandas, R and DuckDB
// open as it is. What describes the whole tape, its digest included, is a JSON
// object in the file's metadata under the key "bardo.tape".
package archive
