<page>
  <form redirect="/recipes/{recipe_id}">
    <field name="title"/>
    <field name="share" type="boolean"/>
    <repeat name="stages" min="1" max="1000">
      <field name="text"/>
      <repeat name="ingredients" max="3"><field name="name"/></repeat>
    </repeat>
    <field name="email" split="[,;\s]+" pattern=".+@.+"/>
    <insert record="recipe"/>
    <insert record="stage" each="stages">
      <set name="recipe_id" from="recipe_id"/><set name="position" from="position"/>
    </insert>
    <insert record="ingredient" each="ingredients">
      <set name="stage_id" from="stage_id"/><set name="position" from="position"/>
    </insert>
    <insert record="invitation" each="email" if="share">
      <set name="recipe_id" from="recipe_id"/><set name="token" from="new_token"/>
    </insert>
  </form>
</page>
