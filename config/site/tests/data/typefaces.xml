<rows>
  <row><name>Egyptienne</name><kind>slab</kind><released>1956</released></row>
</rows>
