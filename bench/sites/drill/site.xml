<site name="Drill" stylesheet="xsl/site.xsl">
  <route path="/items/{id}" page="pages/item.xml"/>
  <source name="price" ttl="2s" retry="2s"><sql>SELECT amount FROM price</sql></source>
  <source name="item" ttl="3s"><sql>SELECT :id AS id, amount FROM price</sql></source>
  <source name="latest"><sql>SELECT message FROM note ORDER BY id DESC LIMIT 1</sql></source>
</site>
