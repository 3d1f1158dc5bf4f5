<site name="Benchmark">
  <source name="sql"><sql>SELECT id, name, price, stock FROM products ORDER BY id</sql></source>
  <source name="file"><file path="data/rows.xml"/></source>
</site>
