<page>
  <form name="keyed" redirect="/note?id={note_id}">
    <field name="title"/>
    <execute key="note" field="title"><sql>INSERT INTO note (id, title) VALUES (:note_id, :title)</sql></execute>
  </form>
  <form name="broken">
    <field name="title"/>
    <insert record="note"/>
    <execute><sql>UPDATE nowhere SET a = :title</sql></execute>
  </form>
</page>
