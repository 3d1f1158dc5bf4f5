<page>
  <form redirect="/note?id={note_id}">
    <field name="title"/>
    <field name="body"/>
    <field name="price" min="0.5"/>
    <field name="due" max="2040-01-31"/>
    <field name="done"/>
    <field name="parent"/>
    <insert record="note"><set name="owner" from="user"/><set name="created" from="now"/></insert>
  </form>
</page>
