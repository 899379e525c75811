/** What passes say about their work. */
package dev.bitloom.passes.remark;
