<!DOCTYPE r [<!ATTLIST n id ID #IMPLIED>]>
<r xmlns:p="urn:p" xml:lang="en-GB"><n id="a" k="1234568">3</n><n id="b" k="0.5">10</n><n id="c" k="true">3</n><e/><x>abc</x><p:y p:z="1"> 7 </p:y><!--note--><?pi data?><d>1.10</d><d>2.20</d><s>+5</s><s>INF</s><s>1e3</s></r>
